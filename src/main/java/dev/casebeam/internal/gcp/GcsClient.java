package dev.casebeam.internal.gcp;

import static java.util.Objects.requireNonNullElse;

import com.google.api.gax.retrying.RetrySettings;
import com.google.cloud.NoCredentials;
import com.google.cloud.ReadChannel;
import com.google.cloud.WriteChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobGetOption;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.Storage.BlobSourceOption;
import com.google.cloud.storage.Storage.BlobTargetOption;
import com.google.cloud.storage.Storage.BlobWriteOption;
import com.google.cloud.storage.Storage.ComposeRequest;
import com.google.cloud.storage.Storage.CopyRequest;
import com.google.cloud.storage.StorageException;
import com.google.cloud.storage.StorageOptions;
import com.google.cloud.storage.StorageRetryStrategy;
import dev.casebeam.internal.storage.Locations;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Google's storage library, with Beam's endpoint and credentials. Each write names the generation
 * that it replaces, so that a request which arrives late cannot undo a newer one.
 */
final class GcsClient {
  static final String LABEL = "casebeam";

  /** The least that Google recommends for a resumable upload. */
  private static final int DEFAULT_CHUNK_BYTES = 8 << 20;

  private static final RetrySettings RETRIES =
      RetrySettings.newBuilder()
          .setMaxAttempts(11)
          .setInitialRetryDelayDuration(Duration.ofMillis(500))
          .setRetryDelayMultiplier(2)
          .setMaxRetryDelayDuration(Duration.ofMinutes(1))
          .build();

  final int chunkBytes;
  private final Storage storage;
  private final @Nullable String payer;
  private final @Nullable String key;

  GcsClient(GcsOptions options) {
    StorageOptions.Builder builder =
        StorageOptions.http()
            // No call here needs a project, but the library would ask the metadata server for one.
            .setProjectId("unused")
            .setCredentials(
                requireNonNullElse(options.getGcpCredential(), NoCredentials.getInstance()))
            .setRetrySettings(RETRIES)
            // The default would not repeat a deletion by name.
            .setStorageRetryStrategy(StorageRetryStrategy.getUniformStorageRetryStrategy());
    if (options.getGcsEndpoint() != null) {
      builder.setHost(options.getGcsEndpoint().replaceFirst("/storage/v1/?$", ""));
    }
    storage = builder.build().getService();
    chunkBytes = requireNonNullElse(options.getGcsUploadBufferSizeBytes(), DEFAULT_CHUNK_BYTES);
    payer = options.as(BucketOptions.class).getGcsUserProject();
    key = options.as(BucketOptions.class).getGcsKmsKey();
  }

  @Nullable Blob find(BlobId id) throws IOException {
    return Refusals.naming(id, () -> storage.get(id, with(payer, BlobGetOption::userProject)));
  }

  /** The names that start as {@code prefix} does; with {@code deep}, also past the next slash. */
  List<String> list(BlobId prefix, boolean deep) throws IOException {
    BlobListOption[] all =
        with(
            payer,
            BlobListOption::userProject,
            BlobListOption.prefix(prefix.getName()),
            BlobListOption.fields(BlobField.NAME));
    BlobListOption[] options = deep ? all : ArrayUtils.add(all, BlobListOption.currentDirectory());
    Supplier<Stream<Blob>> blobs = () -> storage.list(prefix.getBucket(), options).streamAll();
    try {
      return Refusals.naming(
          prefix,
          () -> blobs.get().filter(blob -> !blob.isDirectory()).map(Blob::getName).toList());
    } catch (NoSuchFileException noBucket) {
      return List.of();
    }
  }

  ReadChannel reader(BlobId id) {
    return storage.reader(id, with(payer, BlobSourceOption::userProject));
  }

  /** One request, which carries the checksum. */
  void put(byte[] content, BlobInfo target) {
    storage.create(target, content, targetOptions());
  }

  OutputStream writer(BlobInfo target) {
    BlobWriteOption[] billed =
        with(payer, BlobWriteOption::userProject, BlobWriteOption.generationMatch());
    WriteChannel writer = storage.writer(target, with(key, BlobWriteOption::kmsKeyName, billed));
    writer.setChunkSize(chunkBytes);
    return Channels.newOutputStream(writer);
  }

  /** The library leaves the key out of a compose request, and the bucket's own would be used. */
  boolean canCompose() {
    return key == null;
  }

  /** Joins up to 32 objects of the target's bucket. */
  Blob compose(List<BlobId> sources, BlobId id, @Nullable String label) throws IOException {
    ComposeRequest.Builder request =
        ComposeRequest.newBuilder()
            .addSource(sources.stream().map(BlobId::getName).toList())
            .setTargetOptions(targetOptions());
    return overwrite(id, label, target -> storage.compose(request.setTarget(target).build()));
  }

  Blob copy(BlobId source, BlobId id, @Nullable String label) throws IOException {
    return overwrite(id, label, target -> copy(source, target));
  }

  Blob copy(BlobId source, BlobInfo target) {
    CopyRequest.Builder request = CopyRequest.newBuilder().setSource(source);
    return storage.copy(request.setTarget(target, targetOptions()).build()).getResult();
  }

  boolean delete(BlobId id) throws IOException {
    return Refusals.naming(
        id, () -> storage.delete(id, with(payer, BlobSourceOption::userProject)));
  }

  private BlobTargetOption[] targetOptions() {
    BlobTargetOption[] billed =
        with(payer, BlobTargetOption::userProject, BlobTargetOption.generationMatch());
    return with(key, BlobTargetOption::kmsKeyName, billed);
  }

  /** Adds a setting, if it is set, to a call's options. Each call has its own type for those. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  private static <T> T[] with(@Nullable String setting, Function<String, T> option, T... others) {
    return setting == null ? others : ArrayUtils.add(others, option.apply(setting));
  }

  /** After a lost reply, the retry fails its precondition on what the first request wrote. */
  private Blob overwrite(BlobId id, @Nullable String label, Function<BlobInfo, Blob> write)
      throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return write.apply(successorOf(id, label));
      } catch (StorageException e) {
        if (!Refusals.isOvertaken(e) || attempt == RETRIES.getMaxAttempts()) {
          throw Refusals.failure(id, e);
        }
      }
    }
  }

  /** What to write, with the generation that it replaces: 0 stands for none. */
  BlobInfo successorOf(BlobId id, @Nullable String label) throws IOException {
    Blob current = find(id);
    long generation = current == null ? 0 : current.getGeneration();
    return BlobInfo.newBuilder(id.getBucket(), id.getName(), generation)
        .setContentType(Locations.contentType(id.getName()))
        .setMetadata(label == null ? Map.of() : Map.of(LABEL, label))
        .build();
  }
}
