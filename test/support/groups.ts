import { eventually } from './scope';

/** Only a member's counter starts with 0. */
export const isGrouped = async (stage, key) => /:1\d{11}0\d+$/.test((await stage.admin.hkeys(key))[0]);

/** A client that has found that its keys are on one server. */
export async function groupingClient(stage, options = {}) {
  const locks = await stage.locks(options);
  await eventually(() => locks.getMultiLock(['x', 'y']).withLock(() => isGrouped(stage, 'x')));
  return locks;
}
