/** The answer kept under `key`, found the first time that it is asked for. `undefined` is an answer too. */
export function getOrInsert<Key, Value>(answers: Map<Key, Value>, key: Key, find: () => Value): Value {
  if (!answers.has(key)) answers.set(key, find())
  return answers.get(key)!
}
