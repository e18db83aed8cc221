ALTER TABLE "case_revisions" ADD COLUMN "turns" bigint DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "case_revisions" ADD COLUMN "has_attachments" boolean DEFAULT false NOT NULL;--> statement-breakpoint
UPDATE "case_revisions" SET "has_attachments" = true WHERE strpos("content", '"attachments":') > 0;
