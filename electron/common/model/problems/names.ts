/** The forms of the names and labels that a problem and its lessons share. */
import { z } from 'zod';

export const slug = z
  .string()
  .regex(
    /^[a-z\d][a-z\d_-]{0,39}$/,
    'It may have small letters, digits, - and _, as in vector-add',
  );
export const words = z.string().max(200);
export const findingCodes = z.array(slug).max(32);

export const LONGEST_FILE = 100_000;
