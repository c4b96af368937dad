import pg from "pg";

const { INT8, TIMESTAMPTZ } = pg.types.builtins;
const parseTime: (text: string) => Date = pg.types.getTypeParser(TIMESTAMPTZ);
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(TIMESTAMPTZ, (text) => parseTime(text).toISOString());

type Settings = Record<string, string | number>;

const SESSION_SETTINGS: Settings = {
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

/** pg would send these parameters of a URL at login. */
const TIMEOUT_PARAMETERS = ["statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout"];
/** One word of `options`, in which a backslash escapes a space. `-c` counts as part of the word after it. */
const OPTION = /(?:-c\s+)?(?:\\.|\S)+/g;
const SETTING = /^(?:-c\s*|--)([\w.-]+)=(.*)$/s;
/** Postgres takes these only at login. */
const LOGIN_SETTING = /^log_(dis)?connections$|_preload_libraries$/;

export interface SessionOptions extends pg.ClientConfig {
  /** Set once the connection is open, because PgBouncer refuses a login that brings them. */
  settings: Settings;
}

/** What is no setting stays in the login. Some hosts read the name of the database from it. */
function readOptions(options: string): { settings: Settings; atLogin: string[] } {
  const settings: Settings = {};
  const atLogin: string[] = [];
  for (const option of options.match(OPTION) ?? []) {
    const [, spelling, value = ""] = SETTING.exec(option) ?? [];
    const name = spelling?.toLowerCase().replaceAll("-", "_");
    if (name && !LOGIN_SETTING.test(name)) settings[name] = value.replace(/\\(.)/g, "$1");
    else atLogin.push(option);
  }
  return { settings, atLogin };
}

/** Settings in the URL go before `defaults`, and add to them. */
export function connectionOptions(url: string, defaults: Settings = {}): SessionOptions {
  const [address, ...query] = url.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  const { settings, atLogin } = readOptions(parameters.getAll("options").join(" "));
  for (const [name, value] of parameters) if (TIMEOUT_PARAMETERS.includes(name)) settings[name] = value;
  const taken = ["options", ...TIMEOUT_PARAMETERS].filter((name) => parameters.has(name));
  for (const name of taken) parameters.delete(name);
  return {
    connectionString: taken.length > 0 ? `${address}?${parameters}` : url,
    application_name: "penstock",
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 10_000,
    options: atLogin.join(" "),
    settings: { ...SESSION_SETTINGS, ...defaults, ...settings },
  };
}
