# One image for all four services: `docker run IMAGE run order-service`. See docs/deployment.md.

FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
# The servers of the local stack and the benchmarks stay out of the image.
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B --no-transfer-progress package -Dquick -Dmaven.test.skip -Prelease \
    && mkdir /release \
    && tar -xf deploy/release/target/cartwheel-*.tar -C /release --strip-components=1 \
    && rm -r /release/programs/deploy/servers /release/programs/deploy/bench

# Sentinel's makers publish their dashboard as a jar, and no image of it.
FROM eclipse-temurin:17-jre AS sentinel-dashboard
ADD --chmod=644 https://github.com/alibaba/Sentinel/releases/download/1.8.10/sentinel-dashboard-1.8.10.jar /dashboard.jar
USER 10001:10001
EXPOSE 8080
# The jar has a well-known password unless it is given one.
ENTRYPOINT ["sh", "-c", ": \"${AUTH_PASSWORD:?}\" && exec java -Xmx256m -Duser.home=/tmp -jar /dashboard.jar"]

FROM eclipse-temurin:25-jre AS cartwheel
COPY --from=build /release /opt/cartwheel
ENV PATH=/opt/cartwheel/bin:$PATH
ENV HOME=/tmp
ENV SERVER_ADDRESS=0.0.0.0
ENV SERVER_PORT=8080
ENV MANAGEMENT_SERVER_ADDRESS=0.0.0.0
ENV MANAGEMENT_SERVER_PORT=9080
ENV CARTWHEEL_TERMINALS_ADDRESS=0.0.0.0
ENV CARTWHEEL_TERMINALS_PORTS=7611
USER 10001:10001
WORKDIR /tmp
EXPOSE 8080 9080 7611 7611/udp
ENTRYPOINT ["cartwheel"]
CMD ["--help"]
