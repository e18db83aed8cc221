CREATE TABLE "log_fields" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "unindexed_logs" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "log_views" (
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"view" text NOT NULL,
	CONSTRAINT "log_views_project_id_name_pk" PRIMARY KEY("project_id","name")
);
--> statement-breakpoint
ALTER TABLE "logs" ADD COLUMN "app_id" bigint;--> statement-breakpoint
ALTER TABLE "logs" ADD COLUMN "user_id" text;--> statement-breakpoint
ALTER TABLE "logs" ADD COLUMN "conversation_id" text;--> statement-breakpoint
ALTER TABLE "logs" ADD COLUMN "metadata" text;--> statement-breakpoint
ALTER TABLE "log_fields" ADD CONSTRAINT "log_fields_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unindexed_logs" ADD CONSTRAINT "unindexed_logs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_views" ADD CONSTRAINT "log_views_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "log_fields_name" ON "log_fields" USING btree ("project_id","kind","name");--> statement-breakpoint
CREATE INDEX "logs_production" ON "logs" USING btree ("project_id","created_at","seq","app_version_id") WHERE run_id is null;--> statement-breakpoint
CREATE INDEX "logs_user" ON "logs" USING btree ("project_id","user_id","created_at") WHERE user_id is not null;--> statement-breakpoint
CREATE INDEX "logs_conversation" ON "logs" USING btree ("project_id","conversation_id","created_at") WHERE conversation_id is not null;--> statement-breakpoint
CREATE TABLE "log_words" (
	"rowid" bigint PRIMARY KEY REFERENCES "logs"("seq") ON DELETE cascade,
	"words" tsvector NOT NULL
);
--> statement-breakpoint
CREATE INDEX "log_words_words" ON "log_words" USING gin ("words");
