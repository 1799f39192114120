# The propolis command. Build it from the top of the checkout: docker build -f docker/Dockerfile -t propolis .
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip -pl packaging -am package \
 && mkdir /opt/propolis \
 && tar -xzf packaging/target/propolis-*.tar.gz -C /opt/propolis --strip-components=1

FROM eclipse-temurin:25-jre
RUN useradd --create-home --uid 10001 propolis
COPY --from=build /opt/propolis /opt/propolis
USER propolis
WORKDIR /home/propolis
ENTRYPOINT ["/opt/propolis/bin/propolis"]
CMD ["--help"]
