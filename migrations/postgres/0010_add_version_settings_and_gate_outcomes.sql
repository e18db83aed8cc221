ALTER TABLE "app_versions" ADD COLUMN "setting" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "gate" text;