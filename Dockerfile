ARG BUILDER=rust:1.95-slim

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
# Linked statically, so that the image needs no other file.
RUN cargo rustc --locked --release --bin yoshis-cookie -- \
        -C target-feature=+crt-static -C strip=symbols \
    && cp target/release/yoshis-cookie /yoshis-cookie
# Besides the crates, the static binary holds Rust's library and the builder's C libraries.
RUN mkdir /notices \
    && cp notices/NOTICES.txt /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/GPL-3 /notices \
    && cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" /notices/rust.html \
    && cp /usr/share/doc/libc6/copyright /notices/glibc.txt \
    && cp /usr/share/doc/libgcc-s1/copyright /notices/libgcc.txt

FROM scratch
COPY --from=build /yoshis-cookie /src/LICENSE /
COPY --from=build /notices /notices
USER 65532:65532
ENV YOSHIS_COOKIE_BIND=0.0.0.0:8080
# `docker stop` kills after 10 seconds, and the log gets one of them.
ENV YOSHIS_COOKIE_SHUTDOWN_TIMEOUT=8
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/yoshis-cookie", "health"]
ENTRYPOINT ["/yoshis-cookie"]
