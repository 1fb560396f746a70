ARG BUILDER=rust:1.95-slim

FROM ${BUILDER} AS build
ARG PROFILE=release
WORKDIR /src
COPY . .
# Linked statically, so that the image needs no other file.
RUN cargo rustc --locked --profile "${PROFILE}" --bin yoshis-cookie -- \
        -C target-feature=+crt-static -C strip=symbols \
    && cp target/*/yoshis-cookie /yoshis-cookie

FROM scratch
COPY --from=build /yoshis-cookie /src/LICENSE /
USER 65532:65532
ENV YOSHIS_COOKIE_BIND=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/yoshis-cookie", "health"]
ENTRYPOINT ["/yoshis-cookie"]
