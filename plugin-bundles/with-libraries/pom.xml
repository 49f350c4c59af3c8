<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dataxosgi</groupId>
    <artifactId>datax-plugin-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../parent/pom.xml</relativePath>
  </parent>

  <!-- The parent of a plugin with more libraries than bnd/nesting.bnd could list: it holds all its dependencies as jars. -->
  <artifactId>datax-with-libraries</artifactId>
  <packaging>pom</packaging>
  <name>DataX OSGi :: Plugins with many libraries</name>

  <properties>
    <!-- The groups that the plugin's kit inlines, or that the host provides. -->
    <groups.left.out/>
    <!-- Not target/classes, where the embedded copy of a kit would hide the kit itself from the next build. -->
    <bundle.dir>${project.build.directory}/bundle</bundle.dir>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- The libraries stay jars within the jar. Inlined, their many entries would slow every start that lists deploy/. -->
          <artifactId>maven-dependency-plugin</artifactId>
          <configuration>
            <includeScope>runtime</includeScope>
            <excludeGroupIds>io.dataxosgi,${groups.left.out}</excludeGroupIds>
          </configuration>
          <executions>
            <execution>
              <phase>prepare-package</phase>
              <goals>
                <goal>copy-dependencies</goal>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <outputDirectory>${bundle.dir}/lib</outputDirectory>
                <outputProperty>libraries</outputProperty>
                <prefix>lib</prefix>
                <pathSeparator>,</pathSeparator>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <!-- It sees only our classes, as reading the libraries would take longer than the rest of the build. -->
          <groupId>biz.aQute.bnd</groupId>
          <artifactId>bnd-maven-plugin</artifactId>
          <configuration>
            <outputDir>${bundle.dir}</outputDir>
            <manifestPath>${bundle.dir}/META-INF/MANIFEST.MF</manifestPath>
          </configuration>
          <executions>
            <execution>
              <id>bundle</id>
              <phase>none</phase>
              <configuration>
                <!-- Without one, bnd would still switch the jar plugin off. -->
                <classifier>unused</classifier>
              </configuration>
            </execution>
            <execution>
              <goals>
                <goal>bnd-process</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <executions>
            <execution>
              <id>default-jar</id>
              <configuration>
                <classesDirectory>${bundle.dir}</classesDirectory>
                <archive>
                  <compress>false</compress>
                  <manifestFile>${bundle.dir}/META-INF/MANIFEST.MF</manifestFile>
                  <manifestEntries>
                    <Bundle-ClassPath>.,${libraries}</Bundle-ClassPath>
                  </manifestEntries>
                </archive>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
