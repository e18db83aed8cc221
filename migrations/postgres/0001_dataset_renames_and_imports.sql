ALTER TABLE "datasets" ADD COLUMN "former_names" text;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "imported_from" text;