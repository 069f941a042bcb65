<!-- Builds nothing: `mvn` copies the jars of each module to a directory in target/neo4j. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>lexsmith</groupId>
  <artifactId>neo4j-for-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <!-- They need separate class paths, because they depend on different versions of the parser. -->
  <modules>
    <module>server</module>
    <module>shell</module>
  </modules>

  <build>
    <defaultGoal>enforcer:enforce dependency:copy-dependencies</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <configuration>
          <rules>
            <requireJavaVersion>
              <version>25</version>
            </requireJavaVersion>
            <requireMavenVersion>
              <version>3.10</version>
            </requireMavenVersion>
          </rules>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <includeScope>runtime</includeScope>
          <outputDirectory>${project.basedir}/../../../target/neo4j/${project.artifactId}</outputDirectory>
          <prependGroupId>true</prependGroupId>
          <!-- An upgrade then overwrites each jar instead of adding a second version. -->
          <stripVersion>true</stripVersion>
          <overWriteReleases>true</overWriteReleases>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
