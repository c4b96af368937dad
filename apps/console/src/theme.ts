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

/** The library's dimmed text is too faint to read at small sizes. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { "--mantine-color-dimmed": "#5f6770" },
  dark: { "--mantine-color-dimmed": "#a3a8ae" },
});

/** In the order of a progress bar. */
export const STATE_COLOURS: Record<ItemState, string> = {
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
