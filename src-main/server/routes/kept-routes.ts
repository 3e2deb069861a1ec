import { Hono } from 'hono';
import type { Engine } from '../../engine/engine.ts';
import { backUp, restore } from '../../library/kept/backup.ts';
import * as collections from '../../library/kept/collections.ts';
import { ownWordsSchema } from '../../library/kept/own-words.ts';
import { deleteSavedSearch, listSavedSearches, saveSearch } from '../../library/kept/saved-searches.ts';
import { contextOf } from '../../search/conditions.ts';
import { literalSchema, queryTextSchema } from '../../search/options.ts';
import { readQuery } from '../../search/query/read-query.ts';
import { body, DONE, photoIds } from './checks.ts';

const name = collections.nameSchema;
const words = ownWordsSchema.prefault({});

/** What the user types and collects. A change to collections or saved searches answers with their new list. */
export const keptRoutes = ({ catalogue, ...engine }: Engine) => {
  const allCollections = () => collections.listCollections(catalogue);
  return (
    new Hono()
      .post('/words', body({ photoIds, add: words, remove: words }), async (c) => {
        const { photoIds, ...change } = c.req.valid('json');
        await engine.changeWords(photoIds, change);
        return c.json(DONE);
      })

      .get('/collections', (c) => c.json(allCollections()))
      .post('/collections/add', body({ name, photoIds }), (c) => {
        const { name, photoIds } = c.req.valid('json');
        collections.addToCollection(catalogue, name, photoIds);
        return c.json(allCollections());
      })
      .post('/collections/remove', body({ name, photoIds }), (c) => {
        const { name, photoIds } = c.req.valid('json');
        collections.removeFromCollection(catalogue, name, photoIds);
        return c.json(allCollections());
      })
      .post('/collections/rename', body({ name, newName: name }), (c) => {
        const { name, newName } = c.req.valid('json');
        collections.renameCollection(catalogue, name, newName);
        return c.json(allCollections());
      })
      .delete('/collections', body({ name }), (c) => {
        collections.deleteCollection(catalogue, c.req.valid('json').name);
        return c.json(allCollections());
      })

      .get('/searches', (c) => c.json(listSavedSearches(catalogue)))
      .post('/searches', body({ name, text: queryTextSchema, literal: literalSchema }), (c) => {
        const { literal, ...search } = c.req.valid('json');
        // One that cannot be read is refused now, and not each time that it is used.
        const partsWith = (plain: typeof literal) =>
          new Set(readQuery(search.text, contextOf(engine.library, plain)).parts.map(({ typed }) => typed));
        saveSearch(catalogue, { ...search, literal: [...partsWith(false).difference(partsWith(literal))] });
        return c.json(listSavedSearches(catalogue));
      })
      .delete('/searches', body({ name }), (c) => {
        deleteSavedSearch(catalogue, c.req.valid('json').name);
        return c.json(listSavedSearches(catalogue));
      })

      .get('/backup', (c) => c.text(`${JSON.stringify(backUp(catalogue), null, 1)}\n`))
      // The body is a backup's bytes.
      .post('/restore', async (c) => {
        const restored = restore(catalogue, await c.req.text());
        await engine.absorbWords();
        return c.json(restored);
      })
  );
};
