import { type CSSVariablesResolver, createTheme, type MantineThemeOverride } from "@mantine/core";
import type { BatchStatus, ItemState } from "@penstock/contracts";

export const theme: MantineThemeOverride = createTheme({
  primaryColor: "cyan",
  primaryShade: { light: 9, dark: 8 },
  defaultRadius: "md",
  respectReducedMotion: true,
  headings: { fontWeight: "600" },
  components: {
    // The scroll lock adds a style element without the nonce.
    Modal: {
      defaultProps: { lockScroll: false, centered: true, closeButtonProps: { "aria-label": "Close" } },
    },
    Text: { defaultProps: { size: "sm" } },
    Anchor: { defaultProps: { inherit: true } },
  },
});

function colours(dimmed: string, page: string, line: string, well: string): Record<string, string> {
  return {
    // The library's own are too faint to read at small sizes.
    "--mantine-color-dimmed": dimmed,
    "--mantine-color-placeholder": dimmed,
    "--page": page,
    "--line": line,
    "--well": well,
  };
}

export const cssVariables: CSSVariablesResolver = ({ colors: { gray, dark } }) => ({
  variables: {},
  light: colours("#5f6770", gray[0], gray[3], gray[1]),
  dark: colours("#a3a8ae", dark[8], dark[4], dark[6]),
});

/** In the order of a progress bar. */
const STATE_COLOURS: Record<ItemState, string> = {
  succeeded: "teal.6",
  rejected: "orange.6",
  failed: "red.7",
  cancelled: "gray.6",
  running: "blue.6",
  retryable: "yellow.6",
  blocked: "violet.5",
  pending: "gray.5",
};

export const COLOURS: Record<ItemState | BatchStatus, string> = { ...STATE_COLOURS, partial: "orange.6" };

export const STATES = Object.keys(STATE_COLOURS) as ItemState[];
