/** What `ssh` runs to ask a question. It passes that on to the app, and prints the answer. */
import { connect } from 'node:net';

const app = connect(process.env.WARPSCOPE_ASKPASS ?? '');
const question = { text: process.argv[2] ?? '', hint: process.env.SSH_ASKPASS_PROMPT };
app.write(`${JSON.stringify(question)}\n`);
process.exitCode = 1;
app.once('data', () => (process.exitCode = 0));
app.on('error', () => undefined);
app.pipe(process.stdout);
