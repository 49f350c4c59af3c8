<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dataxosgi</groupId>
    <artifactId>datax-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>datax-plugins</artifactId>
  <packaging>pom</packaging>
  <name>DataX OSGi :: Plugins</name>
  <description>The only list of the plugins. The features, the distribution and the reference follow it.</description>

  <modules>
    <module>parent</module>
    <module>with-libraries</module>
    <module>clickhouse</module>
    <module>doris</module>
    <module>elasticsearch</module>
    <module>file</module>
    <module>groovy</module>
    <module>hive</module>
    <module>iceberg</module>
    <module>jsonfile</module>
    <module>kafka</module>
    <module>mongodb</module>
    <module>mysql</module>
    <module>oracle</module>
    <module>postgresql</module>
    <module>rdbms</module>
    <module>sqlite</module>
    <module>sqlserver</module>
    <module>starrocks</module>
    <module>select</module>
    <module>stream</module>
    <module>transformers</module>
    <module>txtfile</module>
    <module>formats/avro</module>
    <module>formats/excel</module>
    <module>formats/hive</module>
    <module>formats/json</module>
    <module>formats/orc</module>
    <module>formats/parquet</module>
    <module>formats/text</module>
    <module>stores/ftp</module>
    <module>stores/hdfs</module>
    <module>stores/local</module>
    <module>stores/s3</module>
  </modules>

  <!-- The same again, since Maven orders a build by dependencies alone. PluginListTest holds the two together. -->
  <dependencies>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-avro</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-excel</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-hive</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-json</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-orc</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-parquet</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-format-text</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-clickhouse</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-doris</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-elasticsearch</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-file</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-ftp</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-groovy</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-hdfs</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-hive</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-iceberg</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-jsonfile</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-kafka</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-mongodb</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-mysql</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-oracle</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-postgresql</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-rdbms</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-s3</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-sqlite</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-sqlserver</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-starrocks</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-select</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-stream</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-transformers</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-plugin-txtfile</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.dataxosgi</groupId><artifactId>datax-store-local</artifactId><version>${project.version}</version></dependency>
  </dependencies>
</project>
