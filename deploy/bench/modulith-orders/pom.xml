<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cartwheel</groupId>
    <artifactId>cartwheel</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>cartwheel-modulith-orders</artifactId>
  <description>A baseline: plain-orders with its events sent through Spring Modulith.</description>

  <properties>
    <start-class>dev.cartwheel.bench.modulith.ModulithOrderService</start-class>
    <modulith.version>2.0.3</modulith.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cartwheel</groupId>
      <artifactId>cartwheel-plain-orders</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.modulith</groupId>
      <artifactId>spring-modulith-events-jdbc</artifactId>
      <version>${modulith.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.modulith</groupId>
      <artifactId>spring-modulith-events-jackson</artifactId>
      <version>${modulith.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.modulith</groupId>
      <artifactId>spring-modulith-events-kafka</artifactId>
      <version>${modulith.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- Under config/, our application.yaml adds to order-service's and does not hide it. -->
      <resource>
        <directory>src/main/resources</directory>
        <targetPath>config</targetPath>
      </resource>
    </resources>
  </build>
</project>
