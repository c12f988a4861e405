import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(new BasicTracerProvider());
const tracer = trace.getTracer('probes');

/** The ways in which applications and instrumentations end a span. */
export const SPANS = {
  'a span that awaits': (fn) =>
    tracer.startActiveSpan('span', async (span) => {
      try {
        return await fn();
      } finally {
        span.end();
      }
    }),
  'a span that chains': (fn) => tracer.startActiveSpan('span', (span) => fn().finally(() => span.end())),
  'a span that taps': (fn) =>
    tracer.startActiveSpan('span', (span) => {
      const result = fn();
      const end = () => span.end();
      result.then(end, end);
      return result;
    }),
};
