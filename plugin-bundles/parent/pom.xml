<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dataxosgi</groupId>
    <artifactId>datax-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>datax-plugin-parent</artifactId>
  <packaging>pom</packaging>
  <name>DataX OSGi :: Parent of the plugins</name>

  <properties>
    <!-- Tests run in a zone that is neither the job's nor the server's, and that skips an hour of their data. -->
    <argLine>-Duser.timezone=America/St_Johns</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.dataxosgi</groupId>
      <artifactId>datax-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- bnd tells what has changed by its date, and all entries of a kit's jar bear the same fixed one. -->
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>forget-the-last-bundle</id>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.directory}</directory>
                  <includes>
                    <include>bundle/**</include>
                    <include>${project.build.finalName}.jar</include>
                  </includes>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
