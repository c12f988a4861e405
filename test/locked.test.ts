import 'reflect-metadata';
import { Locked } from '@relatch/client';
import { failsWith, inParallel, Room, scenesFor } from './support/stage';

const scene = scenesFor(['ioredis']);
const byName = (self, name) => self.locks.getLock(name);

class Service {
  room = new Room();

  constructor(public locks) {}

  @Locked(byName)
  async visit(name) {
    await this.room.visit();
    return this.locks.getLock(name).getHoldCount();
  }

  @Locked(byName, { waitMs: 0 })
  async nest(name) {
    return this.visit(name);
  }

  @Locked((_self, name) => name)
  async misused(_name) {}
}

scene('as a standard decorator it excludes, nests and takes options', async (stage) => {
  const service = new Service(await stage.locks());
  expect([await inParallel(3, () => service.visit('k')), service.room.most]).toEqual([[1, 1, 1], 1]);
  expect(await service.nest('k')).toBe(2);
  await (await stage.locks()).getLock('k').lock();
  await failsWith(service.nest('k'), 'LOCK_TIMEOUT');
  await expect(service.misused('k')).rejects.toThrow(/must return a lock/);
});

test("as a legacy decorator it keeps the method's name and metadata", () => {
  async function route(_id) {}
  Reflect.defineMetadata('path', '/orders', route);
  const { value } = Locked(byName)({}, 'route', { value: route });
  expect([value.name, value.length, Reflect.getMetadata('path', value)]).toEqual(['route', 1, '/orders']);
});

test('a mistake is reported when the class is defined', () => {
  expect(() => Locked('orders')).toThrow(/takes a function/);
  expect(() => Locked(byName, { leaseTime: 1 })).toThrow(/leaseMs/);
  expect(() => Locked(byName)({}, 'field', undefined)).toThrow(/goes on a method/);
  expect(() => Locked(byName)(undefined, { kind: 'field' })).toThrow(/goes on a method/);
});
