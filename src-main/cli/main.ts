import { LEAN_MALLOC } from '../system/engine-process.ts';
import { messageOf } from '../system/user-error.ts';
import './commands/library.ts';
import './commands/search.ts';
import './commands/photos.ts';
import './commands/groups.ts';
import './commands/kept.ts';
import './commands/export.ts';
import './commands/lab.ts';
import './commands/serve.ts';
import { complain } from './output.ts';
import { program } from './program.ts';

// The launcher or the window that started this process has gone. The library is safe to leave at any moment.
process.once('disconnect', () => process.exit(1));
process.channel?.unref();

// These have had their effect here, and would slow the workers.
for (const name of Object.keys(LEAN_MALLOC)) delete process.env[name];

// The reader, such as `head`, has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  complain(messageOf(error).split('\n')[0]!);
  // Standard input may still be open, and would keep the process waiting.
  process.stdin.destroy();
}
