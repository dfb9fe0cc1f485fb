package dev.casebeam.testing;

import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.GroupByKey;

/** The primitive steps that a pipeline expands to. */
public record Graph(List<TransformHierarchy.Node> steps) {
  public static Graph of(Pipeline pipeline) {
    List<TransformHierarchy.Node> steps = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node step) {
            steps.add(step);
          }
        });
    return new Graph(steps);
  }

  public long shuffles() {
    return steps.stream().filter(step -> step.getTransform() instanceof GroupByKey).count();
  }

  public long named(String word) {
    return steps.stream().filter(step -> step.getFullName().contains(word)).count();
  }
}
