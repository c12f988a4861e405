import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.redisson.Redisson;
import org.redisson.api.RBucket;
import org.redisson.api.RCountDownLatch;
import org.redisson.api.RFencedLock;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.LongCodec;
import org.redisson.config.Config;

/**
 * Makes the Redisson calls that a test asks for, each on the thread that it names, since threads own Java's locks.
 *
 * <pre>
 * in:  id, thread, client, kind, name, method, arguments…   (one line, parted by tabs)
 * out: id, "ok" and a JSON value, or id, "failed" and the exception
 * </pre>
 */
public final class Puppet {
  private record Request(String client, String kind, String name, String method, List<String> arguments) {
    long number(int index) {
      return Long.parseLong(arguments.get(index));
    }
  }

  private final Map<String, RedissonClient> clients = new ConcurrentHashMap<>();
  private final Map<String, ExecutorService> executors = new ConcurrentHashMap<>();
  private final Map<String, Thread> threads = new ConcurrentHashMap<>();

  public static void main(String[] args) throws IOException {
    var puppet = new Puppet();
    try (var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
      input.lines().forEach(puppet::accept);
    }
    System.exit(0);
  }

  private void accept(String line) {
    var words = List.of(line.split("\t"));
    var request = new Request(words.get(2), words.get(3), words.get(4), words.get(5), words.subList(6, words.size()));
    executors.computeIfAbsent(words.get(1), this::newExecutor).execute(() -> answer(words.get(0), () -> run(request)));
  }

  private ExecutorService newExecutor(String name) {
    return Executors.newSingleThreadExecutor(work -> threads.computeIfAbsent(name, unused -> new Thread(work, name)));
  }

  private static void answer(String id, Callable<Object> call) {
    try {
      System.out.println(id + "\tok\t" + call.call());
    } catch (Exception failure) {
      System.out.println(id + "\tfailed\t" + failure.toString().replaceAll("\\s", " "));
    }
  }

  private Object run(Request request) throws InterruptedException {
    var redisson = clients.get(request.client);
    var name = request.name;
    return switch (request.kind) {
      case "client" -> onClient(redisson, request);
      case "thread" -> isAsleep(threads.get(name));
      case "lock" -> onLock(redisson.getLock(name), request);
      case "fenced" -> onLock(redisson.getFencedLock(name), request);
      case "fair" -> onLock(redisson.getFairLock(name), request);
      case "spin" -> onLock(redisson.getSpinLock(name), request);
      case "read" -> onLock(redisson.getReadWriteLock(name).readLock(), request);
      case "write" -> onLock(redisson.getReadWriteLock(name).writeLock(), request);
      case "latch" -> onLatch(redisson.getCountDownLatch(name), request);
      case "semaphore" -> redisson.getSemaphore(name).trySetPermits((int) request.number(0));
      default -> throw new IllegalArgumentException(request.kind);
    };
  }

  private Object onClient(RedissonClient redisson, Request request) {
    switch (request.method) {
      case "connect" -> clients.put(request.client, connect(request));
      case "shutdown" -> redisson.shutdown(0, 1000, MILLISECONDS);
      default -> throw new IllegalArgumentException(request.method);
    }
    return null;
  }

  /** Arguments: the watchdog's timeout, whether it is a cluster, and a server's URL. */
  private static RedissonClient connect(Request request) {
    var config = new Config().setLockWatchdogTimeout(request.number(0));
    var url = request.arguments.get(2);
    // Small pools connect sooner, and the long timeout is for busy machines.
    if (Boolean.parseBoolean(request.arguments.get(1))) {
      var servers = config.useClusterServers().addNodeAddress(url).setTimeout(20_000);
      servers.setMasterConnectionMinimumIdleSize(1).setSlaveConnectionMinimumIdleSize(1);
    } else {
      config.useSingleServer().setAddress(url).setTimeout(20_000).setConnectionMinimumIdleSize(1);
    }
    return Redisson.create(config);
  }

  /** Redisson waits for a message on a semaphore or a latch, but for a reply on a future. */
  private static boolean isAsleep(Thread thread) {
    return thread != null && LockSupport.getBlocker(thread) instanceof AbstractQueuedSynchronizer;
  }

  private Object onLock(RLock lock, Request request) {
    return switch (request.method) {
      case "lock" -> done(request.arguments.isEmpty() ? lock::lock : () -> lock.lock(request.number(0), MILLISECONDS));
      case "lockAndGetToken" -> ((RFencedLock) lock).lockAndGetToken();
      case "getToken" -> ((RFencedLock) lock).getToken();
      case "tryLock" -> lock.tryLock();
      case "unlock" -> done(lock::unlock);
      case "forceUnlock" -> lock.forceUnlock();
      case "isLocked" -> lock.isLocked();
      case "getHoldCount" -> lock.getHoldCount();
      case "increment" -> done(() -> increment(lock, request));
      default -> throw new IllegalArgumentException(request.method);
    };
  }

  /** Arguments: a counter's key, and how often to read it and write it back under the lock. */
  private void increment(RLock lock, Request request) {
    RBucket<Long> counter = clients.get(request.client).getBucket(request.arguments.get(0), LongCodec.INSTANCE);
    for (long turn = 0; turn < request.number(1); turn++) {
      lock.lock();
      try {
        counter.set(counter.get() + 1);
      } finally {
        lock.unlock();
      }
    }
  }

  private static Object onLatch(RCountDownLatch latch, Request request) throws InterruptedException {
    return switch (request.method) {
      case "trySetCount" -> latch.trySetCount(request.number(0));
      case "countDown" -> done(latch::countDown);
      case "getCount" -> latch.getCount();
      case "delete" -> latch.delete();
      case "await" -> {
        latch.await();
        yield null;
      }
      default -> throw new IllegalArgumentException(request.method);
    };
  }

  private static Object done(Runnable action) {
    action.run();
    return null;
  }
}
