<?xml version="1.0" encoding="UTF-8"?>
<!-- The parent of the users' projects that each have one awkward neighbour. ci/check-install builds them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>neighbours</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>module-path</module>
    <module>no-presets</module>
    <module>old</module>
    <module>junit4</module>
    <module>testng-listener</module>
    <module>scalatest</module>
    <module>spark</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <junit.version>5.14.4</junit.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
    </plugins>
  </build>
</project>
