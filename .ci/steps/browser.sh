#!/usr/bin/env bash
# Runs the tests in tests/browser: the page's state alone, the page in Chromium, and its main flows
# in Firefox and WebKit. They also compare every driver's verdicts with those of the plain toolchains.
source .ci/common.sh
install_debian chromium curl default-jdk-headless time firefox-esr fonts-noto-cjk g++ webkit2gtk-driver xauth xvfb
install_node tests/browser
install_node deploy/runtimes
find_binary

npm test --silent --prefix tests/browser
