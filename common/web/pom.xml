<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cartwheel</groupId>
    <artifactId>cartwheel</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cartwheel-web</artifactId>
  <description>Problem replies, paging, CSV and request rules that every service shares.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cartwheel</groupId>
      <artifactId>cartwheel-geo</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cartwheel</groupId>
      <artifactId>cartwheel-auth</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springdoc</groupId>
      <artifactId>springdoc-openapi-starter-webmvc-api</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
