#!/usr/bin/env bash
# Checks the files in deploy/: the Kubernetes manifests against their schemas, and nginx.conf by
# restarting two replicas behind it under load.
source .ci/common.sh
install_debian nginx-light procps
install_python kubernetes-validate
find_binary

kubernetes-validate --strict deploy/kubernetes*.yaml
cargo test --locked --bench load -- rolling
