export * from '@relatch/client';
