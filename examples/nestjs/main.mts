// A NestJS service whose methods lock by their arguments.
import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, Module, type OnApplicationShutdown } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { createLockClient, type LockClient, Locked } from 'relatch';

const LOCKS = Symbol('locks');

const perCustomer = (self: PointsService, customer: string) => self.locks.getLock(`example:points:${customer}`);

@Injectable()
class PointsService {
  readonly balances = new Map<string, number>();

  constructor(@Inject(LOCKS) readonly locks: LockClient) {}

  @Locked(perCustomer)
  async add(customer: string, amount: number): Promise<void> {
    const before = this.balances.get(customer) ?? 0;
    await sleep(5);
    this.balances.set(customer, before + amount);
  }

  @Locked(perCustomer, { waitMs: 10_000 })
  async checkOut(customer: string): Promise<void> {
    await this.add(customer, 10);
  }
}

@Module({
  providers: [
    PointsService,
    { provide: LOCKS, useFactory: () => createLockClient(process.env.REDIS_URL ?? 'redis://localhost') },
  ],
})
class AppModule implements OnApplicationShutdown {
  constructor(@Inject(LOCKS) private readonly locks: LockClient) {}

  onApplicationShutdown(): Promise<void> {
    return this.locks.shutdown();
  }
}

const app = await NestFactory.createApplicationContext(AppModule, { logger: ['error'] });
const points = app.get(PointsService);
await Promise.all(Array.from({ length: 10 }, () => points.checkOut('42')));
console.log('balance:', points.balances.get('42'));
await app.close();
