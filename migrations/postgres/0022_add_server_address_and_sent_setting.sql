CREATE TABLE "server_address" (
	"id" bigint PRIMARY KEY NOT NULL,
	"url" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "app_versions" ADD COLUMN "sent_setting" text;