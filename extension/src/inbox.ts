// Events that are safe on disk but not yet in the store. The background adds them, and the engine takes them out.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { InboxEntry } from "../generated/types/InboxEntry.ts";

/** An event that crashes the engine this often is set aside, so that the rest can go on. */
const MOST_CRASHES = 3;

/** Live events go ahead of loaded history. */
export type Lane = "live" | "bulk" | "aside";

export interface Waiting {
  id: number;
  lane: Lane;
  event: string;
  crashes: number;
}

interface Schema extends DBSchema {
  events: { key: number; value: Omit<Waiting, "id">; indexes: { lane: Lane } };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function withInbox<Result>(work: (inbox: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const opened = (connection ??= openDB<Schema>("inbox", 1, {
    upgrade: (inbox) =>
      inbox.createObjectStore("events", { keyPath: "id", autoIncrement: true }).createIndex("lane", "lane"),
  }));
  try {
    return await work(await opened);
  } catch (error) {
    // Firefox's connection is no good after a full disk.
    connection = undefined;
    opened.then((inbox) => inbox.close()).catch(() => undefined);
    throw error;
  }
}

export function addToInbox(entries: InboxEntry[]): Promise<unknown> {
  return withInbox((inbox) => {
    const { store, done } = inbox.transaction("events", "readwrite", { durability: "strict" });
    const added = entries.map(({ live, event }) => store.add({ lane: live ? "live" : "bulk", event, crashes: 0 }));
    return Promise.all([...added, done]);
  });
}

export function oldestIn(lane: Lane): Promise<Waiting | undefined> {
  return withInbox((inbox) => inbox.getFromIndex("events", "lane", lane) as Promise<Waiting | undefined>);
}

export function removeFromInbox(waiting: Waiting): Promise<void> {
  return withInbox((inbox) => inbox.delete("events", waiting.id));
}

export function blame(waiting: Waiting): Promise<unknown> {
  const crashes = waiting.crashes + 1;
  const lane = crashes < MOST_CRASHES ? waiting.lane : "aside";
  return withInbox((inbox) => inbox.put("events", { ...waiting, crashes, lane }));
}

export function countSetAside(): Promise<number> {
  return withInbox((inbox) => inbox.countFromIndex("events", "lane", "aside"));
}

/** Gives each event that was set aside a new start, or drops it. */
export function settleSetAside(choice: "retry" | "discard"): Promise<void> {
  return withInbox(async (inbox) => {
    const { store, done } = inbox.transaction("events", "readwrite");
    for await (const cursor of store.index("lane").iterate("aside")) {
      await (choice === "retry" ? cursor.update({ ...cursor.value, lane: "bulk", crashes: 0 }) : cursor.delete());
    }
    await done;
  });
}
