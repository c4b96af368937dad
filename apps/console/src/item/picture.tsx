import { Text } from "@mantine/core";
import type { Item } from "@penstock/contracts";
import { type ReactNode, useState } from "react";
import { State } from "../parts/states.tsx";

/** The smallest output that is sharp at `pixels` wide, or the item's state while it has none. */
export function Picture({ item, pixels }: { item: Item; pixels: number }): ReactNode {
  const [broken, setBroken] = useState<string>();
  const outputs =
    item.state === "succeeded" ? (item.outputs ?? []).toSorted((a, b) => a.width - b.width) : [];
  const output = outputs.find(({ width }) => width >= pixels * devicePixelRatio) ?? outputs.at(-1);
  if (output && output.url !== broken)
    return (
      <img className="picture" src={output.url} alt="" loading="lazy" onError={() => setBroken(output.url)} />
    );
  return (
    <div className="picture">
      <State is={item.state} />
      <Text size="xs" c="dimmed" ta="center" px={4} className="wraps">
        {output ? "The picture did not load" : item.reason?.code}
      </Text>
    </div>
  );
}
