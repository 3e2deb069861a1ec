import { DatabaseSync } from 'node:sqlite';

/**
 * For a list that may be too long for memory. SQLite keeps a database with no name in its cache of 2 MB, and the rest in
 * a private file that the system deletes when it is closed, or when the process dies.
 */
export function scratchDatabase(schema: string): DatabaseSync {
  const database = new DatabaseSync('');
  // It is never committed, which spares each row a transaction of its own.
  database.exec(`${schema}; BEGIN`);
  return database;
}
