package dev.casebeam.internal.launch;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/**
 * Fails a job whose work is done and whose files are deleted. Flink would start it again, and then
 * report the missing files in the place of this. Without Flink's jars the annotation is ignored.
 */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class FinalException extends RuntimeException {
  public FinalException(String message) {
    super(message);
  }
}
