<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>ropewalk</groupId>
    <artifactId>ropewalk</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>codegen</artifactId>

  <dependencies>
    <dependency>
      <groupId>ropewalk</groupId>
      <artifactId>analysis</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- A Java export carries the support library as source. -->
      <resource>
        <directory>src/main/java/ropewalk/runtime</directory>
        <targetPath>ropewalk/export/runtime</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
