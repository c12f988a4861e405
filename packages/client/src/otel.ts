import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { type MeterProvider, metrics, SpanStatusCode, trace, type TracerProvider } from '@opentelemetry/api';
import type { LockEvent, LockEvents } from '@relatch/core';

/** Options of `instrumentLocks`. Both default to the globally registered provider. */
export interface InstrumentOptions {
  tracerProvider?: TracerProvider;
  meterProvider?: MeterProvider;
}

const SECONDS = { unit: 's', advice: { explicitBucketBoundaries: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300] } };

/** Reports every lock client of this process to OpenTelemetry, until the returned function is called. */
export function instrumentLocks({
  tracerProvider = trace,
  meterProvider = metrics,
}: InstrumentOptions = {}): () => void {
  const tracer = tracerProvider.getTracer('relatch');
  const meter = meterProvider.getMeter('relatch');
  const waits = meter.createHistogram('relatch.wait.duration', { description: 'Time to get a lock', ...SECONDS });
  const holds = meter.createHistogram('relatch.hold.duration', { description: 'Time a lock was held', ...SECONDS });
  const losses = meter.createCounter('relatch.losses', { description: 'Locks lost while held', unit: '{lock}' });
  // Names are unbounded, so they go on spans and never on metrics.
  const labels = ({ kind }: LockEvent) => ({ 'relatch.kind': kind });

  const stops = [
    listen('relatch:wait-ended', (event) => {
      const failure = event.outcome === 'failed' && { 'error.type': errorType(event.error) };
      const attributes = { ...labels(event), 'relatch.outcome': event.outcome, ...failure };
      const endTime = Date.now();
      const span = tracer.startSpan('relatch.wait', {
        startTime: new Date(endTime - event.waitedMs),
        attributes: { ...attributes, 'relatch.name': event.name },
      });
      if (failure) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end(new Date(endTime));
      waits.record(event.waitedMs / 1000, attributes);
    }),
    listen('relatch:released', (event) => holds.record(event.heldMs / 1000, labels(event))),
    listen('relatch:lost', (event) => {
      holds.record(event.heldMs / 1000, labels(event));
      losses.add(1, labels(event));
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** The conventions ask for few distinct values, and name the fallback. */
function errorType(error: unknown): string {
  const { code, name } = Object(error) as { code?: unknown; name?: unknown };
  return [code, name].find((value) => typeof value === 'string') ?? '_OTHER';
}

function listen<Name extends keyof LockEvents>(name: Name, listener: (event: LockEvents[Name]) => void): () => void {
  const onMessage = (event: unknown) => listener(event as LockEvents[Name]);
  subscribe(name, onMessage);
  return () => void unsubscribe(name, onMessage);
}
