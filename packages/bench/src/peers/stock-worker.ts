import { randomUUID } from "node:crypto";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import OpenAI from "openai";
import pg from "pg";
import { servePeer } from "./peer.ts";

// What a team would write first: a stock BullMQ worker, the same SDK, and a transaction to start and one to finish each item.

interface Servers {
  databaseUrl: string;
  redisUrl: string;
  providerUrl: string;
}

export interface SummaryTask {
  /** The same in every task: connections stay open between runs. */
  servers: Servers;
  texts: string[];
  concurrency: number;
  /** Send each statement alone, without BEGIN and COMMIT. */
  autocommit: boolean;
}

type Summarize = (task: SummaryTask) => Promise<void>;

const PAGE = 1000;

async function startWorker({ databaseUrl, redisUrl, providerUrl }: Servers): Promise<Summarize> {
  const pool = new pg.Pool({ connectionString: databaseUrl, max: 20, idleTimeoutMillis: 0 });
  const connection = new Redis(redisUrl, { maxRetriesPerRequest: null });
  const openai = new OpenAI({ baseURL: providerUrl, apiKey: "none", maxRetries: 0 });
  await pool.query(`create table peer_documents
    (id bigserial primary key, text text, state text default 'pending', summary text, usage jsonb)`);
  const queue = new Queue(randomUUID(), { connection, defaultJobOptions: { removeOnComplete: true } });
  let autocommit = false;

  async function transact(statement: string, values: unknown[]): Promise<pg.QueryResult> {
    if (autocommit) return pool.query(statement, values);
    const client = await pool.connect();
    await client.query("begin");
    const result = await client.query(statement, values);
    await client.query("commit");
    client.release();
    return result;
  }

  async function summarize(id: string): Promise<void> {
    const { rows } = await transact(
      "update peer_documents set state = 'running' where id = $1 returning text",
      [id],
    );
    const { choices, usage } = await openai.chat.completions.create({
      model: "m",
      max_completion_tokens: 100,
      messages: [
        { role: "system", content: "Summarize the document." },
        { role: "user", content: rows[0].text },
      ],
    });
    const values = [id, choices[0]?.message.content, usage];
    await transact(
      "update peer_documents set state = 'succeeded', summary = $2, usage = $3 where id = $1",
      values,
    );
  }

  const worker = new Worker(queue.name, ({ data }) => summarize(data.id), { connection });

  return async (task) => {
    const { texts } = task;
    autocommit = task.autocommit;
    worker.concurrency = task.concurrency;
    let left = texts.length;
    const done = new Promise<void>((resolve, reject) => {
      worker.on("completed", () => --left === 0 && resolve()).on("failed", (_, error) => reject(error));
    });
    for (let start = 0; start < texts.length; start += PAGE) {
      const { rows } = await pool.query(
        "insert into peer_documents (text) select unnest($1::text[]) returning id",
        [texts.slice(start, start + PAGE)],
      );
      await queue.addBulk(rows.map((data) => ({ name: "summary", data })));
    }
    await done;
    worker.removeAllListeners("completed").removeAllListeners("failed");
  };
}

let started: Promise<Summarize> | undefined;

servePeer(async (task: SummaryTask) => {
  started ??= startWorker(task.servers);
  await (await started)(task);
});
