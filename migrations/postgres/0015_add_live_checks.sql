CREATE TABLE "check_failures" (
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"reason" text,
	"for_case" text,
	CONSTRAINT "check_failures_project_id_log_id_name_pk" PRIMARY KEY("project_id","log_id","name")
);
--> statement-breakpoint
CREATE TABLE "live_checks" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"version" bigint NOT NULL,
	"filter" text NOT NULL,
	"sample" double precision NOT NULL,
	"look_back" bigint NOT NULL,
	"paused" boolean NOT NULL,
	"position" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"fault" text,
	"faults" bigint NOT NULL,
	"retry_at" timestamp (3) with time zone,
	"watch" text NOT NULL,
	"source" text NOT NULL,
	"for_case" text
);
--> statement-breakpoint
CREATE TABLE "live_results" (
	"check_id" text NOT NULL,
	"log_id" text NOT NULL,
	"log_seq" bigint NOT NULL,
	"outcome" text NOT NULL,
	"taken_at" timestamp (3) with time zone NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"reason" text,
	CONSTRAINT "live_results_check_id_log_id_pk" PRIMARY KEY("check_id","log_id")
);
--> statement-breakpoint
CREATE TABLE "live_settings" (
	"project_id" bigint PRIMARY KEY NOT NULL,
	"settings" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "live_spending" (
	"project_id" bigint NOT NULL,
	"day" text NOT NULL,
	"calls" bigint NOT NULL,
	"cost" double precision NOT NULL,
	"unpriced" bigint NOT NULL,
	CONSTRAINT "live_spending_project_id_day_pk" PRIMARY KEY("project_id","day")
);
--> statement-breakpoint
CREATE TABLE "schedules" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"app" text NOT NULL,
	"dataset" text NOT NULL,
	"when" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"next_at" timestamp (3) with time zone NOT NULL,
	"run_id" text,
	"base_run_id" text,
	"fault" text,
	"last" text
);
--> statement-breakpoint
CREATE TABLE "alerts" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"type" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"delivery" text,
	"tries" bigint NOT NULL,
	"due_at" timestamp (3) with time zone,
	"fault" text,
	"text" text NOT NULL,
	"data" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "check_failures" ADD CONSTRAINT "check_failures_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_checks" ADD CONSTRAINT "live_checks_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_results" ADD CONSTRAINT "live_results_check_id_live_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."live_checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_settings" ADD CONSTRAINT "live_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_spending" ADD CONSTRAINT "live_spending_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "live_checks_name" ON "live_checks" USING btree ("project_id","name");--> statement-breakpoint
CREATE INDEX "live_results_outcome" ON "live_results" USING btree ("check_id","outcome","at","log_seq");--> statement-breakpoint
CREATE INDEX "alerts_time" ON "alerts" USING btree ("project_id","created_at");--> statement-breakpoint
CREATE INDEX "alerts_due" ON "alerts" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "logs_arrival" ON "logs" USING btree ("project_id","seq") WHERE run_id is null;