import { type Attributes, type Meter, metrics } from "@opentelemetry/api";

/** Only of use once the service has started: OpenTelemetry drops what an earlier meter records. */
export const meter = (): Meter => metrics.getMeter("penstock");

/** Labels must come from small, fixed sets: never an id or a name that a tenant chose. */
export type Recorder = (value: number, labels?: Attributes) => void;

const zeros: [Recorder, Attributes][] = [];

function onFirstUse(create: () => Recorder): Recorder {
  let record: Recorder | undefined;
  return (value, labels) => {
    record ??= create();
    record(value, labels);
  };
}

/** The series in `known` start at zero. Prometheus sees no increase in a series' first sample. */
export function counter(name: string, description: string, known: Attributes[] = []): Recorder {
  const record = onFirstUse(() => {
    const instrument = meter().createCounter(name, { description });
    return (value, labels) => instrument.add(value, labels);
  });
  for (const labels of known) zeros.push([record, labels]);
  return record;
}

export function startCountersAtZero(): void {
  for (const [record, labels] of zeros) record(0, labels);
}

export function histogram(name: string, description: string, explicitBucketBoundaries: number[]): Recorder {
  return onFirstUse(() => {
    const instrument = meter().createHistogram(name, { description, advice: { explicitBucketBoundaries } });
    return (value, labels) => instrument.record(value, labels);
  });
}
