import pg from "pg";

const { INT8, TIMESTAMPTZ } = pg.types.builtins;
const parseTime: (text: string) => Date = pg.types.getTypeParser(TIMESTAMPTZ);
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(TIMESTAMPTZ, (text) => parseTime(text).toISOString());

const SESSION_SETTINGS = {
  // Compiling a statement takes far longer than running any of ours.
  jit: "off",
  timezone: "UTC",
  datestyle: "ISO",
  random_page_cost: 1.1,
  // No other timeout frees the locks of a client that has vanished, or has frozen while an answer is sent to it.
  tcp_user_timeout: 8000,
  tcp_keepalives_idle: 5,
  tcp_keepalives_interval: 1,
};

export function connectionOptions(url: string): pg.ClientConfig {
  // Left to pg, options in the URL would replace these settings instead of adding to them.
  const [address, query] = url.split("?");
  const parameters = new URLSearchParams(query);
  const given = parameters.getAll("options");
  parameters.delete("options");
  const settings = Object.entries(SESSION_SETTINGS).map(([name, value]) => `-c ${name}=${value}`);
  return {
    connectionString: given.length > 0 ? `${address}?${parameters}` : url,
    application_name: "penstock",
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 10_000,
    options: [...settings, ...given].join(" "),
  };
}
