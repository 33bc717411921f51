#!/usr/bin/env bash
# Runs the tests in tests/browser: the page's state alone, the page in Chromium, and its main flows
# in Firefox and WebKit.
source .ci/common.sh
install_debian chromium firefox-esr fonts-noto-cjk g++ webkit2gtk-driver xauth xvfb
install_node tests/browser
install_node deploy/runtimes
find_binary

npm test --silent --prefix tests/browser
