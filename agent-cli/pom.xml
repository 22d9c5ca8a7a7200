<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gitagent</groupId>
    <artifactId>git-agent-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>agent-cli</artifactId>

  <properties>
    <!-- The launcher builds under another name, then moves the jar into place. -->
    <gitagent.jar>git-agent.jar</gitagent.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>gitagent</groupId>
      <artifactId>agent-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline</artifactId>
      <version>3.30.17</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-core</artifactId>
      <version>${mcp.version}</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>${mcp.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/${gitagent.jar}</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- Trimmed by name: minimizeJar is slow on the SDK and blind to reflection. -->
              <artifactSet>
                <excludes>
                  <!-- These serve the OpenAI SDK's typed API and the MCP SDK's validator. -->
                  <exclude>com.ethlo.time:itu</exclude>
                  <exclude>com.fasterxml:classmate</exclude>
                  <exclude>com.fasterxml.jackson.dataformat:*</exclude>
                  <exclude>com.github.victools:*</exclude>
                  <exclude>com.networknt:*</exclude>
                  <exclude>io.swagger.core.v3:*</exclude>
                  <exclude>org.jetbrains.kotlin:kotlin-reflect</exclude>
                  <exclude>org.jetbrains.kotlin:kotlin-stdlib-common</exclude>
                  <exclude>org.yaml:snakeyaml</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <!-- We use the SDK's transport, not its 70 MB of typed API. -->
                  <artifact>com.openai:openai-java-core</artifact>
                  <includes>
                    <include>com/openai/auth/**</include>
                    <include>com/openai/azure/**</include>
                    <include>com/openai/core/**</include>
                    <include>com/openai/credential/**</include>
                    <include>com/openai/errors/**</include>
                    <include>com/openai/models/Error*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <!-- A signature would not fit the merged jar, and crashes the AppCDS dump. -->
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>gitagent/interpret/reader/training/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>gitagent.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/release.xml</descriptor>
              </descriptors>
              <finalName>git-agent-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
