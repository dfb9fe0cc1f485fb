package dev.casebeam.internal.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.dataflow.model.ParameterMetadata;
import com.google.api.services.dataflow.model.TemplateMetadata;
import dev.casebeam.internal.declared.Declarations;
import dev.casebeam.internal.gcp.BucketOptions;
import dev.casebeam.internal.parse.Problems;
import dev.casebeam.testing.Launched;
import java.beans.Introspector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Holds the template's files to the options, and the options to those of {@code run}. */
class FlexTemplateTest {
  private static final Path FOLDER = Path.of("pipelines/flex-template");

  @Test
  void theMetadataHasEachOptionButThoseForALauncherThatStays() throws IOException {
    Set<String> expected = namesOf(new JobMain());
    expected.addAll(namesIn(BucketOptions.class));
    expected.removeAll(Set.of("noWait", "quiet", "help", "version"));
    List<ParameterMetadata> parameters = metadata().getParameters();

    assertThat(
        parameters.stream().map(ParameterMetadata::getName).sorted().toList(),
        is(List.copyOf(expected)));
    assertThat(
        parameters.stream()
            .filter(parameter -> parameter.getIsOptional() == null)
            .map(ParameterMetadata::getName)
            .toList(),
        contains("problem", "input"));
    for (ParameterMetadata parameter : parameters) {
      assertThat(parameter.getUnknownKeys().keySet(), is(empty()));
      assertThat(parameter.getLabel(), matchesPattern(".+"));
      assertThat(parameter.getHelpText(), matchesPattern(".+"));
    }
    assertThat(metadata().getUnknownKeys().keySet(), is(empty()));
  }

  @Test
  void theMetadataAcceptsEachProblem() throws IOException {
    List<String> problems = new ArrayList<>(Problems.names());
    problems.addAll(Declarations.shippedNames());

    assertThat(problems, everyItem(matchesPattern(patternOf("problem"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          problem          | gs://b/storms.yaml       | storms.yaml
          format           | parquet                  | csv
          input            | gs://b/*.in,gs://c/d.in  | gs://b/a.in,local.in
          output           | gs://b/                  | /tmp/a.ans
          sharded          | true                     | yes
          table            | my-project:data.answers  | answers
          writeDisposition | WRITE_TRUNCATE           | TRUNCATE
          strict           | false                    | 0
          splitSize        | 64m                      | 0
          rejects          | gs://b/rejects.jsonl     | rejects.jsonl
          maxRejects       | 0                        | -1
          report           | gs://b/report.json       | gs://b
          gcsUserProject   | my-project               | My Project
          gcsKmsKey        | projects/p/locations/l/keyRings/r/cryptoKeys/k | k
          """)
  void theMetadataChecksValues(String name, String good, String bad) throws IOException {
    assertThat(good, matchesPattern(patternOf(name)));
    assertThat(bad, not(matchesPattern(patternOf(name))));
  }

  @Test
  void aTemplateIsStrictUnlessItIsLenient() {
    assertThat(
        JobMain.completed(List.of("--templateLocation=t", "--lenient=false")), hasItem("--strict"));
    assertThat(
        JobMain.completed(List.of("--templateLocation=t", "--lenient=true")),
        not(hasItem("--strict")));
  }

  @Test
  void theImageHasAFixedBaseAndStartsTheJarsMain() throws IOException {
    assertThat(
        Files.readAllLines(FOLDER.resolve("Dockerfile")),
        hasItem("ENV FLEX_TEMPLATE_JAVA_MAIN_CLASS=" + JobMain.class.getName()));
    assertThat(
        Files.readAllLines(FOLDER.resolve("Dockerfile")),
        hasItem(matchesPattern("FROM .*:\\d{8}-rc\\d+")));
  }

  @Test
  void theBuildScriptHandsGcloudTheJarAndTheMetadata(@TempDir Path bin) throws Exception {
    Path gcloud = bin.resolve("gcloud");
    Files.writeString(
        gcloud, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n[ \"$1\" != builds ] || ls \"$3\"\n");
    assertThat(gcloud.toFile().setExecutable(true), is(true));
    ProcessBuilder build =
        new ProcessBuilder(
            FOLDER.resolve("build").toString(), "p", "image:1", "gs://b/my template.json");
    build.environment().put("PATH", bin + ":" + System.getenv("PATH"));
    build.environment().put("CASEBEAM_JOB_JAR", Files.createFile(bin.resolve("a.jar")).toString());

    Launched.Result result = Launched.run(build);

    assertThat(result.err(), result.status(), is(0));
    assertThat(
        result.out().lines().toList(),
        hasItems(
            "Dockerfile",
            "casebeam-job.jar",
            "--tag=image:1",
            "--image=image:1",
            "gs://b/my template.json",
            "--metadata-file=" + FOLDER.resolve("metadata.json").toRealPath()));
  }

  @Test
  void theJarHasEachOptionOfRun() {
    Set<String> ofRun = namesOf(new RunCommand());
    ofRun.addAll(Set.of("problem", "input", "help", "version"));
    assertThat(namesOf(new JobMain()), is(ofRun));
  }

  private static Set<String> namesOf(Action command) {
    return new CommandLine(command)
        .getCommandSpec().options().stream()
            .map(option -> option.longestName().substring("--".length()))
            .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Set<String> namesIn(Class<?> options) {
    Set<String> names = new TreeSet<>();
    for (var method : options.getDeclaredMethods()) {
      if (method.getName().startsWith("set")) {
        names.add(Introspector.decapitalize(method.getName().substring("set".length())));
      }
    }
    return names;
  }

  /** Read into the class that Google generates from the service's own description. */
  private static TemplateMetadata metadata() throws IOException {
    String text = Files.readString(FOLDER.resolve("metadata.json"));
    return GsonFactory.getDefaultInstance().fromString(text, TemplateMetadata.class);
  }

  private static String patternOf(String name) throws IOException {
    return metadata().getParameters().stream()
        .filter(parameter -> parameter.getName().equals(name))
        .findFirst()
        .orElseThrow()
        .getRegexes()
        .get(0);
  }
}
