import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.redisson.Redisson;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.LongCodec;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;
import org.yaml.snakeyaml.Yaml;

/** The jobs of common-jobs.js for Redisson, with its default configuration and a thread for each task. */
public final class Worker {
  private record Request(Map<?, ?> fields) {
    String text(String key) {
      return fields.get(key).toString();
    }

    long number(String key) {
      return ((Number) fields.get(key)).longValue();
    }

    Request part(String key) {
      return new Request((Map<?, ?>) fields.get(key));
    }
  }

  private record Guard(Runnable enter, Runnable leave) {
    Guard(RLock lock) {
      this(lock::lock, lock::unlock);
    }
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, RedissonClient> clients = new HashMap<>();
  private RLock held;

  public static void main(String[] args) {
    var worker = new Worker();
    // Redisson brings a YAML parser, and JSON is YAML.
    var parser = new Yaml();
    try (var input = new BufferedReader(new InputStreamReader(System.in))) {
      for (String line; (line = input.readLine()) != null; ) {
        System.out.println(toJson(worker.run(new Request(parser.load(line)))));
      }
    } catch (Exception failure) {
      failure.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  private Map<String, Number> run(Request request) throws Exception {
    var target = request.part("site").part("target");
    var redisson = clients.computeIfAbsent(target.text("port"), port -> connect(target));
    return switch (request.text("job")) {
      case "connect" -> Map.of();
      case "cycleFreshNames" -> cycleFreshNames(redisson, request);
      case "contend" -> contend(redisson, request);
      case "take" -> take(redisson.getLock(request.text("name")));
      case "release" -> release(request);
      case "enter" -> enter(redisson.getLock(request.text("name")));
      default -> throw new IllegalArgumentException(request.text("job"));
    };
  }

  private static RedissonClient connect(Request target) {
    var config = new Config();
    var host = "redis://" + target.text("host") + ":";
    if (target.fields.containsKey("replicaPort")) {
      // Redisson waits for a replica only if it is told of one.
      var servers = config.useMasterSlaveServers().setReadMode(ReadMode.MASTER);
      servers.setMasterAddress(host + target.text("port")).addSlaveAddress(host + target.text("replicaPort"));
    } else {
      config.useSingleServer().setAddress(host + target.text("port"));
    }
    return Redisson.create(config);
  }

  private static Guard guardOf(RedissonClient redisson, String kind, String name) {
    return switch (kind) {
      case "lock" -> new Guard(redisson.getLock(name));
      case "fenced" -> {
        var lock = redisson.getFencedLock(name);
        yield new Guard(lock::lockAndGetToken, lock::unlock);
      }
      case "fair" -> new Guard(redisson.getFairLock(name));
      case "read" -> new Guard(redisson.getReadWriteLock(name).readLock());
      case "write" -> new Guard(redisson.getReadWriteLock(name).writeLock());
      case "latch" -> {
        var latch = redisson.getCountDownLatch(name);
        yield new Guard(() -> latch.trySetCount(1), () -> {
          latch.countDown();
          latch.awaitAsync().toCompletableFuture().join();
        });
      }
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private Map<String, Number> cycleFreshNames(RedissonClient redisson, Request request) throws Exception {
    var name = request.text("name");
    var kind = request.text("kind");
    var cycles = new AtomicLong();
    double startedAt = nowMs();
    double endsAt = startedAt + request.number("durationMs");
    inParallel(request.number("tasks"), Long.MAX_VALUE, task -> {
      while (nowMs() < endsAt) {
        var guard = guardOf(redisson, kind, name + ":" + cycles.getAndIncrement());
        guard.enter.run();
        guard.leave.run();
      }
    });
    return Map.of("cycles", cycles, "elapsedMs", nowMs() - startedAt);
  }

  private Map<String, Number> contend(RedissonClient redisson, Request request) throws Exception {
    var guard = guardOf(redisson, request.text("kind"), request.text("name"));
    RBucket<Long> counter = redisson.getBucket(request.text("name") + ":count", LongCodec.INSTANCE);
    var waitingSince = new ConcurrentHashMap<Integer, Double>();
    var turns = new AtomicLong();
    var highestCount = new AtomicLong();
    var longestWaitMs = new DoubleAccumulator(Math::max, 0);
    double endsAt = nowMs() + request.number("durationMs");
    inParallel(request.number("tasks"), request.number("durationMs") + request.number("graceMs"), task -> {
      while (nowMs() < endsAt) {
        waitingSince.put(task, nowMs());
        guard.enter.run();
        longestWaitMs.accumulate(nowMs() - waitingSince.remove(task));
        if (nowMs() < endsAt) {
          long count = Objects.requireNonNullElse(counter.get(), 0L) + 1;
          counter.set(count);
          highestCount.accumulateAndGet(count, Math::max);
          turns.incrementAndGet();
        }
        guard.leave.run();
      }
    });
    waitingSince.values().forEach(since -> longestWaitMs.accumulate(nowMs() - since));
    return Map.of(
        "turns", turns, "highestCount", highestCount, "longestWaitMs", longestWaitMs, "cutOff", waitingSince.size());
  }

  private Map<String, Number> take(RLock lock) {
    lock.lock();
    held = lock;
    return Map.of();
  }

  private Map<String, Number> release(Request request) throws InterruptedException {
    Thread.sleep(request.number("afterMs"));
    double atMs = nowMs();
    held.unlock();
    Thread.sleep(request.number("quietMs"));
    return Map.of("atMs", atMs);
  }

  private static Map<String, Number> enter(RLock lock) {
    lock.lock();
    double atMs = nowMs();
    lock.unlock();
    return Map.of("atMs", atMs);
  }

  /** Returns when all tasks have ended, or at the limit. It does not interrupt those that are left. */
  private void inParallel(long count, long limitMs, IntConsumer task) throws InterruptedException, ExecutionException {
    var tasks = IntStream.range(0, (int) count)
        .mapToObj(index -> CompletableFuture.runAsync(() -> task.accept(index), threads))
        .toArray(CompletableFuture[]::new);
    CompletableFuture.allOf(tasks).completeOnTimeout(null, limitMs, TimeUnit.MILLISECONDS).get();
  }

  private static double nowMs() {
    return System.nanoTime() / 1e6;
  }

  private static String toJson(Map<String, Number> figures) {
    return figures.entrySet().stream()
        .map(figure -> "\"" + figure.getKey() + "\":" + figure.getValue())
        .collect(Collectors.joining(",", "{", "}"));
  }
}
