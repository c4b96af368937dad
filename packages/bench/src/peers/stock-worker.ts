import { randomUUID } from "node:crypto";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import OpenAI from "openai";
import pg from "pg";
import { servePeer } from "./peer.ts";

// What a team would write first: a stock BullMQ worker, the same SDK, and a transaction to start and one to finish each item.

export interface SummaryTask {
  databaseUrl: string;
  redisUrl: string;
  providerUrl: string;
  texts: string[];
  concurrency: number;
}

const PAGE = 1000;

async function transact(pool: pg.Pool, statement: string, values: unknown[]): Promise<pg.QueryResult> {
  const client = await pool.connect();
  await client.query("begin");
  const result = await client.query(statement, values);
  await client.query("commit");
  client.release();
  return result;
}

servePeer(async ({ databaseUrl, redisUrl, providerUrl, texts, concurrency }: SummaryTask) => {
  const pool = new pg.Pool({ connectionString: databaseUrl, max: 20 });
  const connection = new Redis(redisUrl, { maxRetriesPerRequest: null });
  const openai = new OpenAI({ baseURL: providerUrl, apiKey: "none", maxRetries: 0 });
  await pool.query(`create table if not exists peer_documents
    (id bigserial primary key, text text, state text default 'pending', summary text, usage jsonb)`);
  const queue = new Queue(randomUUID(), { connection, defaultJobOptions: { removeOnComplete: true } });

  const worker = new Worker(
    queue.name,
    async ({ data: { id } }) => {
      const { rows } = await transact(
        pool,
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
        pool,
        "update peer_documents set state = 'succeeded', summary = $2, usage = $3 where id = $1",
        values,
      );
    },
    { connection, concurrency },
  );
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
  void Promise.all([worker.close(), pool.end()]).then(() => connection.disconnect());
});
