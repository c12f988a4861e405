import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { context } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { systemClock } from '@relatch/core';
import { instrumentLocks } from '../packages/client/src/otel';
import { aborted, eventually, failsWith, scenesFor, sleep } from './support/stage';

const scene = scenesFor(['ioredis']);

scene('a wait, a grant and a release are published once each, and a re-entry not at all', async (stage) => {
  await stage.admin.multi().hset('app:k', 'elsewhere:1', 1).pexpire('app:k', 60_000).exec();
  const heard = stage.listen('waiting', 'wait-ended', 'acquired', 'released', 'lost');
  const lock = (await stage.locks({ keyPrefix: 'app:' })).getFairLock('k');
  const work = lock.withLock(() => lock.withLock(() => sleep(30)));
  await stage.untilSubscribers('redisson_lock__channel:{app:k}');
  await stage.admin.del('app:k');
  await work;
  expect(heard).toMatchObject([
    { topic: 'waiting', name: 'k', kind: 'fair' },
    { topic: 'wait-ended', outcome: 'acquired' },
    { topic: 'acquired', waitedMs: expect.any(Number) },
    { topic: 'released' },
  ]);
  expect(heard[3].heldMs).toBeGreaterThan(25);
});

scene('a multi-lock is busy only when it gives up, and then for the member that is', async (stage) => {
  const [owner, locks] = [await stage.locks(), await stage.locks()];
  const obstacle = await owner.detach(() => owner.getLock('b').lock());
  const heard = stage.listen('wait-ended');
  const busy = () => heard.filter(({ outcome }) => outcome === 'busy');
  const multi = locks.getMultiLock(['a', 'b', 'c']);
  await expect(multi.lock({ waitMs: 200 })).rejects.toThrow('"b" is held.');
  expect(await multi.tryLock()).toBeNull();
  expect(busy().map(({ name }) => name)).toEqual(['b', 'b']);
  expect(busy()[0].waitedMs).toBeGreaterThan(190);
  const work = multi.withLock(() => {});
  await stage.untilSubscribers('redisson_lock__channel:{b}');
  await obstacle.release();
  await work;
  expect(busy()).toHaveLength(2);
});

scene("a wait is published in its caller's async context, though calls share a script", async (stage) => {
  const [owner, locks, request, heard] = [await stage.locks(), await stage.locks(), new AsyncLocalStorage(), []];
  const listener = () => heard.push(request.getStore());
  subscribe('relatch:waiting', listener);
  stage.onClose(() => unsubscribe('relatch:waiting', listener));
  await owner.detach(() => owner.getFairLock('k').lock());
  await Promise.all(['a', 'b'].map((id) => request.run(id, () => locks.getFairLock('k').tryLock({ waitMs: 1000 }))));
  expect(heard).toEqual(['a', 'b']);
});

scene('failed renewals come before the loss', async (stage) => {
  const heard = stage.listen('renewal-failed', 'lost', 'released');
  const hold = await (await stage.locks({ watchdogTimeoutMs: 1500 })).getLock('k').lock();
  await stage.admin.acl('SETUSER', 'default', '-pexpire');
  await aborted(hold.signal);
  await failsWith(hold.release(), 'LOCK_LOST');
  expect(heard[0]).toMatchObject({ topic: 'renewal-failed', error: { code: 'REDIS_UNAVAILABLE' } });
  expect(heard.filter(({ topic }) => topic !== 'renewal-failed')).toMatchObject([{ error: hold.signal.reason }]);
});

scene('refused pub/sub is reported once', async (stage) => {
  const heard = stage.listen('degraded');
  await stage.admin.acl('SETUSER', 'default', 'resetchannels');
  const [owner, locks] = [await stage.locks(), await stage.locks()];
  for (const name of ['a', 'b']) {
    await owner.getLock(name).lock();
    await locks.getLock(name).tryLock({ waitMs: 300 });
  }
  await eventually(() => heard.length > 0);
  expect(heard).toMatchObject([{ feature: 'pubsub', message: expect.stringContaining('NOPERM') }]);
});

class OnDemandReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

scene('OpenTelemetry gets child spans, histograms and losses, with no name in a metric', async (stage) => {
  const [exporter, reader] = [new InMemorySpanExporter(), new OnDemandReader()];
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  stage.onClose(() => context.disable());
  const stop = instrumentLocks({ tracerProvider, meterProvider: new MeterProvider({ readers: [reader] }) });
  const [locks, other] = [await stage.locks(), await stage.locks()];

  const hold = await locks.getLock('order 7').lock();
  const parent = await tracerProvider.getTracer('test').startActiveSpan('request', async (span) => {
    await other.getLock('order 7').tryLock({ waitMs: 100 });
    return span.spanContext().spanId;
  });
  await hold.release();
  await failsWith(
    locks.getLock('order 7').withLock(() => stage.admin.del('order 7')),
    'LOCK_LOST',
  );
  stop();
  await locks.getLock('order 7').withLock(() => {});

  await tracerProvider.forceFlush();
  const spans = exporter.getFinishedSpans();
  expect(spans.map(({ attributes }) => attributes['relatch.outcome'])).toEqual(['acquired', 'busy', 'acquired']);
  expect([spans[1].parentSpanContext.spanId, spans[1].attributes['relatch.name']]).toEqual([parent, 'order 7']);
  expect(spans[1].duration[0] + spans[1].duration[1] / 1e9).toBeGreaterThan(0.09);

  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const totals = metrics.map(({ descriptor, dataPoints }) => [
    descriptor.name,
    dataPoints.map(({ value }) => value.count ?? value),
  ]);
  expect(Object.fromEntries(totals)).toEqual({
    'relatch.wait.duration': [2, 1],
    'relatch.hold.duration': [2],
    'relatch.losses': [1],
  });
  expect(JSON.stringify(metrics)).not.toContain('order 7');
});

scene('a failed wait has error.type, and a busy or aborted one has none', async (stage) => {
  const [exporter, reader] = [new InMemorySpanExporter(), new OnDemandReader()];
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const locks = await stage.locks();
  await (await stage.locks()).getLock('busy').lock();
  await stage.admin.set('data', 'not a lock');
  stage.onClose(instrumentLocks({ tracerProvider, meterProvider: new MeterProvider({ readers: [reader] }) }));

  await failsWith(locks.getLock('data').lock(), 'KEY_CONFLICT');
  await failsWith(locks.getLock('busy').lock({ waitMs: 10 }), 'LOCK_TIMEOUT');
  await expect(locks.getLock('busy').lock({ signal: AbortSignal.timeout(10) })).rejects.toBeDefined();

  await tracerProvider.forceFlush();
  const [waits] = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics;
  for (const records of [exporter.getFinishedSpans(), waits.dataPoints]) {
    expect(records.map(({ attributes }) => attributes['error.type'])).toEqual(['KEY_CONFLICT', undefined, undefined]);
  }
});

scene('a lock that passes between two tasks is released before it is acquired', async (stage) => {
  // Time stands still, so that the client's slice cannot end.
  const lock = (await stage.timedLocks({ clock: { ...systemClock, now: () => 1 } })).getLock('k');
  const heard = stage.listen('acquired', 'released');
  await Promise.all(Array.from({ length: 8 }, () => lock.withLock(() => {})));
  expect(heard.slice(0, 3).map(({ topic }) => topic)).toEqual(['acquired', 'released', 'acquired']);
});
