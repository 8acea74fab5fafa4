<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpgauge</groupId>
    <artifactId>warpgauge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warpgauge-cli</artifactId>
  <description>The warpgauge command</description>

  <properties>
    <!-- It has no public package, and a Javadoc jar must hold something. -->
    <javadoc.excluded>none</javadoc.excluded>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-native</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Optional, since the artifact itself makes a JVM record OpenCL. The two jars below have it without that marker. -->
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-opencl</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-importers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <classpathDependencyExcludes>io.warpgauge:warpgauge-opencl</classpathDependencyExcludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/warpgauge.jar</outputFile>
              <filters combine.children="append">
                <filter>
                  <artifact>io.warpgauge:warpgauge-opencl</artifact>
                  <excludes>
                    <exclude>META-INF/warpgauge-opencl.txt</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.warpgauge.internal.cli.Main</mainClass>
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
          <!-- It joins the class path of any program, so each library in it is relocated. -->
          <execution>
            <id>agent</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/warpgauge-agent.jar</outputFile>
              <artifactSet>
                <includes>
                  <include>io.warpgauge:warpgauge-core</include>
                  <include>io.warpgauge:warpgauge-native</include>
                  <include>io.warpgauge:warpgauge-opencl</include>
                  <include>com.fasterxml.jackson.core:*</include>
                  <include>org.apache.commons:commons-statistics-*</include>
                  <include>org.apache.commons:commons-numbers-*</include>
                  <include>org.apache.commons:commons-rng-*</include>
                </includes>
              </artifactSet>
              <filters combine.children="append">
                <filter>
                  <artifact>*:*</artifact>
                  <includes>
                    <include>io/**</include>
                    <include>com/**</include>
                    <include>org/**</include>
                    <include>META-INF/services/io.warpgauge.*</include>
                    <include>META-INF/*LICENSE*</include>
                    <include>META-INF/NOTICE*</include>
                  </includes>
                  <excludes>
                    <exclude>io/warpgauge/internal/cli/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>io.warpgauge.internal.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>io.warpgauge.internal.shaded.commons</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>io.warpgauge.internal.agent.Agent</Premain-Class>
                    <Agent-Class>io.warpgauge.internal.agent.Agent</Agent-Class>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
