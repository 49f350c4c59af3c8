<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dataxosgi</groupId>
    <artifactId>datax-with-libraries</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../with-libraries/pom.xml</relativePath>
  </parent>

  <artifactId>datax-format-avro</artifactId>
  <name>DataX OSGi :: Format :: avro</name>
  <description>The format avro</description>

  <properties>
    <groups.left.out>org.slf4j</groups.left.out>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-formats-kit</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
      <version>1.12.2</version>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.12</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-plugin-file</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-store-local</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-format-text</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
