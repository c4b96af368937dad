import { type Attributes, type Meter, metrics } from "@opentelemetry/api";

/** Only of use once the service has started: OpenTelemetry drops what an earlier meter records. */
export const meter = (): Meter => metrics.getMeter("penstock");

/** Labels must come from small, fixed sets: never an id or a name that a tenant chose. */
export type Recorder = (value: number, labels?: Attributes) => void;

function onFirstUse(create: () => Recorder): Recorder {
  let record: Recorder | undefined;
  return (value, labels) => {
    record ??= create();
    record(value, labels);
  };
}

export function counter(name: string, description: string): Recorder {
  return onFirstUse(() => {
    const instrument = meter().createCounter(name, { description });
    return (value, labels) => instrument.add(value, labels);
  });
}

export function histogram(name: string, description: string, explicitBucketBoundaries: number[]): Recorder {
  return onFirstUse(() => {
    const instrument = meter().createHistogram(name, { description, advice: { explicitBucketBoundaries } });
    return (value, labels) => instrument.record(value, labels);
  });
}
