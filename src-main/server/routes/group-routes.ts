import { Hono } from 'hono';
import { Encoder, workersForIndexing } from '../../encoders/encoder.ts';
import type { Engine } from '../../engine/engine.ts';
import { layoutOf } from '../../library/browsing.ts';
import { recall } from '../../library/settings.ts';
import { findDuplicates } from '../../search/groups/duplicates.ts';
import { Themes } from '../../search/groups/themes.ts';
import { idInPath } from './checks.ts';

export const groupRoutes = ({ catalogue, library, errands, model }: Engine) => {
  const themes = new Themes(library);
  return new Hono()
    .post('/duplicates', (c) =>
      c.json(
        errands.start('duplicates', async (task) => {
          const workers = workersForIndexing(recall(catalogue, 'processor'));
          await using encoder = new Encoder(model, workers, { background: true });
          return await findDuplicates(library, encoder, task);
        }),
      ),
    )
    .get('/themes', async (c) => c.json(await themes.list()))
    .get('/themes/:id', idInPath, async (c) =>
      c.json(layoutOf(library, await themes.photosOf(c.req.valid('param').id))),
    );
};
