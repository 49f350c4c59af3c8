<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>example-plugin</artifactId>
  <version>1.0.0</version>

  <name>Example plugin</name>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <datax.version>0.1.0-SNAPSHOT</datax.version>
    <!-- The installation whose SPI to build against. Name another with -Ddatax.home=ABSOLUTE_PATH. -->
    <datax.home>${project.basedir}/../../distribution/target/assembly</datax.home>
    <!-- The tests need the test kit; see the contract profile. -->
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-spi</artifactId>
      <version>${datax.version}</version>
      <scope>system</scope>
      <systemPath>${datax.home}/lib/felix/bundles/datax-spi.jar</systemPath>
    </dependency>
    <!-- Annotations, which only the build reads. -->
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.cmpn</artifactId>
      <version>7.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <version>8.1.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <!-- Writes the manifest and the components' descriptions from the classes. -->
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.4.0</version>
        <extensions>true</extensions>
        <executions>
          <execution>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- This copy of the example is part of an installation. -->
      <id>installed</id>
      <activation>
        <file>
          <exists>${basedir}/../../lib/felix</exists>
        </file>
      </activation>
      <properties>
        <datax.home>${project.basedir}/../..</datax.home>
      </properties>
    </profile>
    <profile>
      <id>contract</id>
      <properties>
        <maven.test.skip>false</maven.test.skip>
      </properties>
      <dependencies>
        <dependency>
          <groupId>io.dataxosgi</groupId>
          <artifactId>datax-testkit</artifactId>
          <version>${datax.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
