#!/usr/bin/env bash
# Runs the tests in tests/browser: the page's state alone, the page in Chromium, and its main flows
# in Firefox.
source .ci/common.sh
install_debian chromium firefox-esr fonts-noto-cjk
install_node tests/browser
install_node deploy/runtimes
find_binary

npm test --silent --prefix tests/browser
