package dev.casebeam.internal.parse;

import dev.casebeam.internal.declared.Declarations;
import dev.casebeam.internal.declared.DeclaredProblem;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.text.Suggestions;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.Strings;

/** Finds problems: plug-ins on the class path, declared formats, and those that a job carries. */
public final class Problems {
  private static final SortedMap<String, Problem> PLUG_INS = load();

  private static final String SERIALIZED = "serialized:";

  /** Followed by a name, a NUL and the declaration. */
  private static final String DECLARED = "declared:";

  /** A worker may outlive many jobs. */
  private static final int MAX_COMPILED = 64;

  private static final Map<String, Problem> COMPILED = new ConcurrentHashMap<>();

  private Problems() {}

  /** The names of the plug-ins, sorted. The built-in problems are among them. */
  public static List<String> names() {
    return List.copyOf(PLUG_INS.keySet());
  }

  /** Whether {@link #named} knows this name. */
  public static boolean isName(String name) {
    return PLUG_INS.containsKey(name) || Declarations.shipped(name) != null;
  }

  /** Whether {@link #find} takes this for the path of a declaration. */
  public static boolean isPath(String argument) {
    return !PLUG_INS.containsKey(argument) && Strings.CI.endsWithAny(argument, ".yaml", ".yml");
  }

  /** What a user means by {@code PROBLEM}: a name, or the path of a declaration. */
  public static Problem find(String argument) {
    return isPath(argument) ? declared(argument, Declarations.inFile(argument)) : named(argument);
  }

  /** A plug-in, or else a declared format that comes with casebeam. */
  public static Problem named(String name) {
    Problem plugIn = PLUG_INS.get(name);
    if (plugIn != null) {
      return plugIn;
    }
    String shipped = Declarations.shipped(name);
    if (shipped != null) {
      return declared(name, shipped);
    }
    List<String> formats = Declarations.shippedNames();
    List<String> all = Stream.concat(names().stream(), formats.stream()).toList();
    String known = " (the problems are %s; the declared formats are %s and any .yaml file)";
    throw new UsageException(
        Suggestions.unknown("problem", name, all)
            + known.formatted(String.join(", ", names()), String.join(", ", formats)));
  }

  /**
   * Compiles a declaration.
   *
   * @param name what the problem is called, and what a mistake names as its file
   */
  public static Problem declared(String name, String yamlText) {
    return resolve(DECLARED + name + '\0' + yamlText);
  }

  /** Text from which a worker can {@link #resolve} the problem or a copy of it. */
  @SuppressWarnings("ReferenceEquality") // Another of the same name may have other settings.
  public static String referenceTo(Problem problem) {
    if (PLUG_INS.get(problem.name()) == problem) {
      return problem.name();
    } else if (problem instanceof DeclaredProblem declared) {
      return DECLARED + declared.name() + '\0' + declared.yaml();
    }
    try {
      byte[] bytes = SerializationUtils.serialize((Serializable) problem);
      return SERIALIZED + Base64.getEncoder().encodeToString(bytes);
    } catch (ClassCastException | SerializationException e) {
      String demand = "' must be Serializable, with all that it holds, to reach the workers";
      throw new IllegalArgumentException("'" + problem.name() + demand, e);
    }
  }

  /** The columns of a problem's rows, without the cost of deserializing it. */
  public static List<Column> columnsOf(String reference) {
    return reference.startsWith(SERIALIZED)
        ? Column.OF_ANSWERS
        : DeclaredProblem.columnsOf(resolve(reference));
  }

  /** Takes a name, or a {@link #referenceTo} a problem. */
  public static Problem resolve(String reference) {
    if (reference.startsWith(DECLARED)) {
      if (COMPILED.size() > MAX_COMPILED) {
        COMPILED.clear();
      }
      return COMPILED.computeIfAbsent(reference, Problems::compile);
    }
    if (!reference.startsWith(SERIALIZED)) {
      return named(reference);
    }
    byte[] bytes = Base64.getDecoder().decode(reference.substring(SERIALIZED.length()));
    ClassLoader ofTheJob = Thread.currentThread().getContextClassLoader();
    try (ObjectInputStream in =
        new ClassLoaderObjectInputStream(ofTheJob, new ByteArrayInputStream(bytes))) {
      return (Problem) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot load the job's problem on this worker", e);
    }
  }

  private static Problem compile(String reference) {
    int nul = reference.indexOf('\0');
    return DeclaredProblem.compile(
        reference.substring(DECLARED.length(), nul), reference.substring(nul + 1));
  }

  private static SortedMap<String, Problem> load() {
    SortedMap<String, Problem> problems = new TreeMap<>();
    for (Problem problem : ServiceLoader.load(Problem.class, Problem.class.getClassLoader())) {
      if (problems.put(problem.name(), problem) != null) {
        throw new IllegalStateException("two problems are named '" + problem.name() + "'");
      }
    }
    return problems;
  }
}
