# This file builds three images. All run as user 65532, and need no capabilities.
#
#   docker build -t gridjudge .                          The service. It runs no code.
#   docker build -t gridjudge-grader --target grader .   With compilers, for /submit, `test` and `grade`.
#   docker build -t gridjudge-full --target full .       With Python, C and C++ for the page.

ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm
ARG DEBIAN=docker.io/library/debian:bookworm-slim
ARG NODE=docker.io/library/node:22-bookworm-slim

# ---- The binary, which all three images share

FROM ${BUILDER} AS build
WORKDIR /build
# A static binary needs nothing else in its image. Naming the target keeps this flag away from
# procedural macros, which cannot be static.
ENV RUSTFLAGS="-C target-feature=+crt-static"

# The dependencies get a layer of their own, which lasts until the manifest changes.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && echo 'fn main() {}' > src/main.rs \
    && cargo build --release --locked --target "$(rustc --print host-tuple)"

COPY src src
RUN touch src/main.rs \
    && cargo build --release --locked --target "$(rustc --print host-tuple)" \
    && cp target/*/release/gridjudge /gridjudge

# ---- The service

FROM scratch AS small
COPY --from=build /gridjudge /gridjudge
COPY LICENSE src/web/notices.txt /licenses/
USER 65532:65532
# IPv4 and IPv6. With no port here, the server takes $PORT, or else 8080.
ENV GRIDJUDGE_LISTEN=::
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/gridjudge", "health"]
ENTRYPOINT ["/gridjudge"]
CMD ["serve"]

# ---- With compilers. Programs are built and run in /tmp, so give it `--tmpfs /tmp:exec`.

FROM ${DEBIAN} AS grader
RUN apt-get update \
    && apt-get install --yes --no-install-recommends g++ default-jdk-headless python3 nodejs \
    && rm -rf /var/lib/apt/lists/*
COPY --from=small / /
USER 65532:65532
ENV GRIDJUDGE_LISTEN=:: LANG=C.UTF-8
EXPOSE 8080
ENTRYPOINT ["/gridjudge"]

# ---- With the runtimes that the page uses in a learner's browser

FROM ${NODE} AS runtimes
WORKDIR /runtimes
COPY deploy/runtimes/package.json deploy/runtimes/package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund

FROM small AS full
COPY --from=runtimes /runtimes /runtimes
ENV GRIDJUDGE_RUNTIMES=/runtimes

# ---- The last stage is the one that is built by default

FROM small
