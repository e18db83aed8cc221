ALTER TABLE "runs" ADD COLUMN "rescored_from" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "models" text;