<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars of a broker. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.dataxosgi</groupId>
  <artifactId>kafka-for-tests</artifactId>
  <version>4.4.0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
